# Takes Hatchway's log over OTLP/HTTP, and writes it to a file that `hatchway verify` and `report` read.
receivers:
  otlp:
    protocols:
      http:
        # Other computers need HTTPS: add `tls` with `cert_file` and `key_file`, or put a proxy in front.
        endpoint: ${env:HATCHWAY_LISTEN:-127.0.0.1:4318}
        # While a person has Hatchway's site access off, the browser sends only to a collector that allows this.
        cors:
          allowed_origins: ["chrome-extension://*"]
          allowed_headers: ["*"]

exporters:
  file:
    path: ${env:HATCHWAY_FILE:-hatchway.jsonl}
    # Without this, each start of the collector empties the file.
    append: true
    # What it has taken but not yet written is lost if it is killed, and shows as a gap.
    flush_interval: 10ms

service:
  telemetry:
    metrics:
      level: none
  pipelines:
    # No batch processor: the collector would then answer before it has written, and lose more when it is killed.
    logs:
      receivers: [otlp]
      exporters: [file]
