name: Acme
blueprints: [shop]
tags: { env: prod }
variables: { orderBytes: 64MiB }
