apiVersion: agent.example.com/v1
kind: Settings
workers: 4
compress: false
endpoint: https://store.$(REGION).example.com
