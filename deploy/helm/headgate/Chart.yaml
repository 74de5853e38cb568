apiVersion: v2
name: headgate
description: A control plane for NATS JetStream.
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.25.0-0"
