servers: ["nats://127.0.0.1:4222"]
auth:
  type: user
  user: globex
  password: { $env: GLOBEX_PASSWORD }
