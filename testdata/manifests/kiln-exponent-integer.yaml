apiVersion: pottery.example.com/v1
kind: Kiln
metadata: {name: a}
spec:
  glaze: ash
  mode: 1e2
