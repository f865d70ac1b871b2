apiVersion: pottery.example.com/v1
kind: Kiln
metadata: {name: a}
spec:
  glaze: ash
  note: 2020-01-02
