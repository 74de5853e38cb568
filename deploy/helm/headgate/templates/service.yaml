apiVersion: v1
kind: Service
metadata:
  {{- include "headgate.metadata" . | nindent 2 }}
spec:
  selector:
    {{- include "headgate.selector" . | nindent 4 }}
  ports:
    - { name: http, port: {{ .Values.service.port }}, targetPort: http }
