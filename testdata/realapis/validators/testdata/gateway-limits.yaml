# Objects just past a rule's limit, which exploring from small ones seldom reaches.
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: too-many-matches}
spec:
  rules:
  - &sixteen
    matches: [{}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}]
  - *sixteen
  - *sixteen
  - *sixteen
  - *sixteen
  - *sixteen
  - *sixteen
  - *sixteen
  - matches: [{}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: GRPCRoute
metadata: {name: too-many-matches}
spec:
  rules:
  - &sixteen
    matches: [{}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}]
  - *sixteen
  - *sixteen
  - *sixteen
  - *sixteen
  - *sixteen
  - *sixteen
  - *sixteen
  - matches: [{}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: no-prefix-to-replace}
spec:
  rules:
  - matches: &exact
    - path: {type: Exact, value: /a}
    filters: &rewrite
    - type: URLRewrite
      urlRewrite:
        path: &prefix {type: ReplacePrefixMatch, replacePrefixMatch: /b}
    backendRefs:
    - {name: web, port: 80, filters: *rewrite}
  - matches: *exact
    filters: &redirect
    - type: RequestRedirect
      requestRedirect: {path: *prefix}
    backendRefs:
    - {name: web, port: 80, filters: *redirect}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: long-prefix}
spec:
  gatewayClassName: example
  listeners:
  - {name: http, port: 80, protocol: HTTP}
  infrastructure:
    labels: &long
      aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa.aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa.aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa.aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa/a: b
    annotations: *long
