apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: mirror
spec:
  template:
    spec:
      nodeSelector:
        topology.kubernetes.io/region: eu-south-1 # As your provider names it.
