rules:
  - name: bounded
    where: resource.kind == "stream" && tenant.tags.env == "prod"
    require: resource.config.max_bytes > 0
    message: Production streams need a max_bytes.
  - name: owned
    where: resource.kind == "stream"
    require: has(resource.labels.owner)
    message: Say who owns it, with the label owner.
