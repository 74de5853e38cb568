servers: ["nats://127.0.0.1:4222"]
auth:
  type: user
  user: acme
  password: { $env: ACME_PASSWORD }
