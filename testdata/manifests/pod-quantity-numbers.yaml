apiVersion: v1
kind: Pod
metadata: {name: a}
spec:
  containers:
  - name: m
    image: i
    resources: {limits: {cpu: 0.5, memory: 1e9}}
