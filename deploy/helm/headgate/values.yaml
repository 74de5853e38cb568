image:
  # Build it from the Dockerfile, and push it to a registry of your own.
  repository: ""
  # Left empty, the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

replicas: 2

# Each names a Secret that you have made, and a key in it. They reach Headgate as files.
secrets:
  databaseUrl: { name: "", key: database-url }
  secretKey: { name: "", key: secret-key }
  adminToken: { name: "", key: admin-token }
  # Only for single sign-on.
  oidcClientSecret: { name: "", key: oidc-client-secret }

# Other settings, by variable, such as HEADGATE_PUBLIC_URL and HEADGATE_TRUST_PROXY.
settings: {}
# Secrets or ConfigMaps whose keys are variables, such as those for S3.
envFrom: []

service:
  port: 7420

serviceAccountName: ""

disruptionBudget:
  enabled: true
  maxUnavailable: 1

resources:
  requests: { cpu: 500m, memory: 768Mi }
  limits: { memory: 2Gi }

podAnnotations: {}
nodeSelector: {}
tolerations: []
