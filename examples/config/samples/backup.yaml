apiVersion: backup.example.com/v1
kind: Backup
metadata:
  name: nightly
spec:
  env:
    - name: TEAM
      value: billing
    - name: DIR
      value: $(TEAM)/$(REGION)
  database: orders
  bucket: $(TEAM)-backups
  subPathExpr: dumps/$(DIR)
  args:
    - --compress
    - --label=$(TEAM)
  retention:
    keep: 7
