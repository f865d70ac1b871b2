apiVersion: pottery.example.com/v1
kind: Kiln
metadata: {name: a, finalizers: [orphan, foregroundDeletion]}
spec:
  glaze: ash
