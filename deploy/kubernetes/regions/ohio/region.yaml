apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: mirror
spec:
  template:
    spec:
      nodeSelector:
        topology.kubernetes.io/region: us-east-2 # As your provider names it.
