apiVersion: v1
kind: Pod
metadata: {name: a}
spec:
  containers:
  - name: m
    image: i
    args: [--n, 5]
