"""`plot`. `panels` puts the models on one plane, `layout` finds where their regions and points lie,
`picture` gives each mark its look, and `to_plotly` or `to_matplotlib` draws that."""
