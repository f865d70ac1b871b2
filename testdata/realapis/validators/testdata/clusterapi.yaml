apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: staging, namespace: fleet}
spec:
  clusterNetwork:
    pods: {cidrBlocks: [192.168.0.0/16]}
    services: {cidrBlocks: [10.128.0.0/12]}
    serviceDomain: cluster.local
  controlPlaneRef: {apiGroup: controlplane.cluster.x-k8s.io, kind: KubeadmControlPlane, name: staging-control-plane}
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerCluster, name: staging}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata: {name: production, namespace: fleet}
spec:
  topology:
    classRef: {name: standard}
    version: v1.34.1
    controlPlane: {replicas: 3}
    workers:
      machineDeployments:
      - {class: general, name: pool-a, replicas: 5}
      - {class: highmem, name: pool-b, replicas: 2, failureDomain: zone-b}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: staging-workers
  namespace: fleet
  labels: {cluster.x-k8s.io/cluster-name: staging}
spec:
  clusterName: staging
  replicas: 3
  selector:
    matchLabels: {pool: workers}
  rollout:
    strategy:
      type: RollingUpdate
      rollingUpdate: {maxSurge: 1, maxUnavailable: 25%}
  template:
    metadata:
      labels: {pool: workers}
    spec:
      clusterName: staging
      version: v1.34.1
      bootstrap:
        configRef: {apiGroup: bootstrap.cluster.x-k8s.io, kind: KubeadmConfigTemplate, name: staging-workers}
      infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachineTemplate, name: staging-workers}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: Machine
metadata: {name: staging-workers-x7k2p, namespace: fleet}
spec:
  clusterName: staging
  version: v1.34.1
  bootstrap: {dataSecretName: staging-workers-x7k2p}
  infrastructureRef: {apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachine, name: staging-workers-x7k2p}
status:
  phase: Running
  conditions:
  - {type: Ready, status: "True", reason: Ready, message: "", lastTransitionTime: "2026-01-02T03:04:05Z"}
  - {type: UpToDate, status: "False", reason: NotUpToDate, message: Version v1.34.2 required, lastTransitionTime: "2026-01-03T03:04:05Z"}
---
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata: {name: staging-workers, namespace: fleet}
spec:
  clusterName: staging
  selector:
    matchLabels: {pool: workers}
  checks:
    nodeStartupTimeoutSeconds: 600
    unhealthyNodeConditions:
    - {type: Ready, status: Unknown, timeoutSeconds: 300}
    - {type: Ready, status: "False", timeoutSeconds: 300}
  remediation:
    triggerIf: {unhealthyLessThanOrEqualTo: 40%}
