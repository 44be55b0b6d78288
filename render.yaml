services:
  - type: web
    name: boundary-lab
    runtime: docker
    # Without this line the plan is a paid one.
    plan: free
    healthCheckPath: /healthz
