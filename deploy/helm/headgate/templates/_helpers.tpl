{{- define "headgate.name" -}}
{{- ternary .Release.Name (printf "%s-headgate" .Release.Name) (contains "headgate" .Release.Name) | trunc 63 | trimSuffix "-" }}
{{- end }}

{{- define "headgate.selector" -}}
app.kubernetes.io/name: headgate
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "headgate.metadata" -}}
name: {{ include "headgate.name" . | quote }}
labels:
  {{- include "headgate.selector" . | nindent 2 }}
  app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
  app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}
