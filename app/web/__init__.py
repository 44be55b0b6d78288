"""The only code that knows HTTP: routes, schemas, refusals and admission."""
