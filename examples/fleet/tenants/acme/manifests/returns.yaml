resources:
  - kind: stream
    name: RETURNS
    config: { subjects: ["returns.>"], max_bytes: 16MiB }
