# Also writes to OpenSearch: otelcol-contrib --config config.yaml --config opensearch.yaml
exporters:
  opensearch:
    http:
      endpoint: ${env:OPENSEARCH_URL:-http://127.0.0.1:9200}
    logs_index: hatchway

service:
  pipelines:
    logs:
      exporters: [file, opensearch]
