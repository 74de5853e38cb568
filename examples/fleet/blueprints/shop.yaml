description: What every customer gets.
variables: { orderBytes: 16MiB }
resources:
  - kind: stream
    name: ORDERS
    config:
      subjects: ["orders.>"]
      max_age: 30d # Refunds look back this far.
      max_bytes: ${vars.orderBytes}
  - { kind: consumer, stream: ORDERS, name: billing }
