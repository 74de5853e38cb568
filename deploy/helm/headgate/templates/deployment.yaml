{{- $variables := dict "databaseUrl" "HEADGATE_DATABASE_URL" "secretKey" "HEADGATE_SECRET_KEY" "adminToken" "HEADGATE_ADMIN_TOKEN" "oidcClientSecret" "HEADGATE_OIDC_CLIENT_SECRET" }}
{{- $files := dict }}
{{- range $value, $variable := $variables }}
  {{- $secret := get $.Values.secrets $value }}
  {{- if hasKey $.Values.settings $variable }}
    {{- fail (printf "%s is a secret. Put it in a Secret, and name that in secrets.%s." $variable $value) }}
  {{- else if $secret.name }}
    {{- $_ := set $files $variable $secret }}
  {{- else if ne $value "oidcClientSecret" }}
    {{- fail (printf "Set secrets.%s.name to the Secret that holds %s." $value $variable) }}
  {{- end }}
{{- end }}
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "headgate.metadata" . | nindent 2 }}
spec:
  replicas: {{ .Values.replicas }}
  selector:
    matchLabels:
      {{- include "headgate.selector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "headgate.selector" . | nindent 8 }}
      annotations: {{ toJson .Values.podAnnotations }}
    spec:
      # A replica needs 20 seconds to hand its runs back.
      terminationGracePeriodSeconds: 30
      # A Service called headgate would otherwise set HEADGATE_PORT to an address.
      enableServiceLinks: false
      automountServiceAccountToken: false
      serviceAccountName: {{ .Values.serviceAccountName | quote }}
      imagePullSecrets: {{ toJson .Values.image.pullSecrets }}
      nodeSelector: {{ toJson .Values.nodeSelector }}
      tolerations: {{ toJson .Values.tolerations }}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "headgate.selector" . | nindent 14 }}
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        runAsGroup: 1000
        fsGroup: 1000
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: headgate
          image: {{ printf "%s:%s" (required "Set image.repository to where you have pushed the image." .Values.image.repository) (.Values.image.tag | default .Chart.AppVersion | toString) | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          ports:
            - { name: http, containerPort: {{ .Values.settings.HEADGATE_PORT | default 7420 | int }} }
          env:
            {{- range $variable, $_ := $files }}
            - { name: {{ $variable }}_FILE, value: /run/secrets/headgate/{{ $variable }} }
            {{- end }}
            {{- range $variable, $value := .Values.settings }}
            - { name: {{ quote $variable }}, value: {{ kindIs "string" $value | ternary $value (toJson $value) | quote }} }
            {{- end }}
          envFrom: {{ toJson .Values.envFrom }}
          # The first replica of a new release migrates the tables before it listens.
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
            failureThreshold: 300
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 10
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 5
            timeoutSeconds: 5
          resources: {{ toJson .Values.resources }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: secrets, mountPath: /run/secrets/headgate, readOnly: true }
            - { name: data, mountPath: /data }
            - { name: tmp, mountPath: /tmp }
      volumes:
        - name: secrets
          projected:
            defaultMode: 288
            sources:
              {{- range $variable, $secret := $files }}
              - secret:
                  name: {{ quote $secret.name }}
                  items: [{ key: {{ quote $secret.key }}, path: {{ $variable }} }]
              {{- end }}
        - { name: data, emptyDir: {} }
        - { name: tmp, emptyDir: {} }
