apiVersion: monitoring.coreos.com/v1
kind: Prometheus
metadata: {name: main, namespace: monitoring}
spec:
  replicas: 2
  retention: 15d
  serviceAccountName: prometheus
  serviceMonitorSelector:
    matchLabels: {team: shop}
  resources:
    requests: {cpu: 500m, memory: 2Gi}
  securityContext: {runAsNonRoot: true, runAsUser: 1000, fsGroup: 2000}
  alerting:
    alertmanagers:
    - {namespace: monitoring, name: alertmanager-main, port: web}
  remoteWrite:
  - url: https://metrics.example.com/api/v1/push
    writeRelabelConfigs:
    - {sourceLabels: [__name__], regex: "go_.*", action: drop}
  storage:
    volumeClaimTemplate:
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 100Gi}
---
apiVersion: monitoring.coreos.com/v1
kind: Alertmanager
metadata: {name: main, namespace: monitoring}
spec:
  replicas: 3
  logLevel: info
  nodeSelector: {kubernetes.io/os: linux}
  tolerations:
  - {key: monitoring, operator: Exists, effect: NoSchedule}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: checkout
  namespace: shop
  labels: {team: shop}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: checkout}
  endpoints:
  - port: metrics
    interval: 30s
    scrapeTimeout: 10s
    scheme: https
    tlsConfig: {serverName: checkout.shop.svc}
    relabelings:
    - {sourceLabels: [__meta_kubernetes_pod_node_name], targetLabel: node}
---
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata: {name: workers, namespace: shop}
spec:
  selector:
    matchExpressions:
    - {key: role, operator: In, values: [worker, scheduler]}
  podMetricsEndpoints:
  - {port: metrics, path: /metrics, interval: 1m}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata: {name: checkout, namespace: shop}
spec:
  groups:
  - name: checkout
    interval: 1m
    rules:
    - record: job:errors:rate5m
      expr: sum by (job) (rate(http_errors_total[5m]))
    - alert: CheckoutErrors
      expr: job:errors:rate5m > 1
      for: 10m
      labels: {severity: page}
      annotations: {summary: Checkout is failing.}
