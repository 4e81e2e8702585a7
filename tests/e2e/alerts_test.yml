# For `promtool test rules`. Each alert is quiet at first, and then fires.
rule_files: [../../deploy/alerts.yml]
tests:
  - interval: 1m
    input_series:
      - {series: 'up{job="jetcone"}', values: 1x9 0x9}
    alert_rule_test:
      - {alertname: JetconeDown, eval_time: 5m}
      - alertname: JetconeDown
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: critical, job: jetcone}
            exp_annotations: {summary: The server does not answer.}

  - interval: 1m
    input_series:
      - {series: 'jetcone_disk_full', values: 0x9 1x9}
    alert_rule_test:
      - {alertname: JetconeDiskFull, eval_time: 5m}
      - alertname: JetconeDiskFull
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: There is no room for new stars.}

  - interval: 1m
    input_series:
      - {series: 'jetcone_failing{part="feed"}', values: 1x30}
      - {series: 'jetcone_disk_full', values: 1x9 0x20}
    alert_rule_test:
      - {alertname: JetconeFailing, eval_time: 9m}
      - alertname: JetconeFailing
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: critical, part: feed}
            exp_annotations: {summary: The feed keeps failing.}

  - interval: 1m
    input_series:
      - {series: 'jetcone_failing{part="dumps"}', values: 1x400}
    alert_rule_test:
      - {alertname: JetconeFailing, eval_time: 5h}
      - {alertname: JetconeDumpsFailing, eval_time: 5h}
      - alertname: JetconeDumpsFailing
        eval_time: 6h5m
        exp_alerts:
          - exp_labels: {severity: warning, part: dumps}
            exp_annotations: {summary: A dump cannot be fetched or merged.}

  - interval: 1m
    input_series:
      - {series: 'jetcone_http_responses_total{code="500"}', values: 0x9 1x9}
    alert_rule_test:
      - {alertname: JetconeServerErrors, eval_time: 5m}
      - alertname: JetconeServerErrors
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: critical, code: "500"}
            exp_annotations: {summary: Requests fail; the store may be damaged.}

  - interval: 1m
    input_series:
      - {series: 'jetcone_disk_free_bytes', values: 3000000000x19 1000000000x20}
    alert_rule_test:
      - {alertname: JetconeDiskLow, eval_time: 19m}
      - alertname: JetconeDiskLow
        eval_time: 39m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: Under 2 GB is free.}

  - interval: 1m
    input_series:
      - {series: 'jetcone_feed_received_total', values: 0x40}
      - {series: 'jetcone_feed_relays', values: 0x19 1x20}
    alert_rule_test:
      - {alertname: JetconeFeedSilent, eval_time: 19m}
      - alertname: JetconeFeedSilent
        eval_time: 39m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: The feed has stopped.}

  - interval: 1m
    input_series:
      - {series: 'jetcone_feed_dropped_total', values: 0x9 5x9}
    alert_rule_test:
      - {alertname: JetconeFeedDropping, eval_time: 5m}
      - alertname: JetconeFeedDropping
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: Messages find the queue full.}

  - interval: 1m
    input_series:
      - {series: 'jetcone_feed_received_total', values: 0+100x130}
      - {series: 'jetcone_feed_rejected_total{reason="bad_json"}', values: 0+5x59 300+50x70}
    alert_rule_test:
      - {alertname: JetconeFeedRejecting, eval_time: 59m}
      - alertname: JetconeFeedRejecting
        eval_time: 125m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: Over a quarter of the feed is rejected.}

  - interval: 1m
    input_series:
      - {series: 'jetcone_sender_messages_total{sender="Busy",version="1"}', values: 0+900x130}
      - {series: 'jetcone_sender_disputes_total{sender="Busy",version="1"}', values: 0+1x130}
      - {series: 'jetcone_sender_rejected_total{sender="Busy",version="1"}', values: 0+9x130}
      - {series: 'jetcone_sender_messages_total{sender="Burst",version="1"}', values: _x90 1000x40}
      - {series: 'jetcone_sender_disputes_total{sender="Burst",version="1"}', values: _x90 1000x40}
      - {series: 'jetcone_sender_messages_total{sender="Old",version="2"}', values: 0x90 0+20x40}
      - {series: 'jetcone_sender_rejected_total{sender="Old",version="2"}', values: 0x90 0+20x40}
    alert_rule_test:
      - {alertname: JetconeSenderStandsOut, eval_time: 85m}
      - alertname: JetconeSenderStandsOut
        eval_time: 125m
        exp_alerts:
          - exp_labels: {severity: warning, sender: Burst, version: "1"}
            exp_annotations: {summary: Burst/1 sends much that is wrong.}
          - exp_labels: {severity: warning, sender: Old, version: "2"}
            exp_annotations: {summary: Old/2 sends much that is wrong.}

  - interval: 1m
    input_series:
      - {series: 'jetcone_feed_oldest_gap_timestamp_seconds', values: -258600x400}
    alert_rule_test:
      - {alertname: JetconeGapUnfilled, eval_time: 6h}
      - alertname: JetconeGapUnfilled
        eval_time: 6h15m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: A gap has waited three days for a dump.}

  - interval: 1m
    input_series:
      - {series: 'jetcone_http_responses_total{code="503"}', values: 0+6x19 120+60x30}
    alert_rule_test:
      - {alertname: JetconeBusy, eval_time: 19m}
      - alertname: JetconeBusy
        eval_time: 45m
        exp_alerts:
          - exp_labels: {severity: warning, code: "503"}
            exp_annotations: {summary: Requests are being turned away.}

  - interval: 1m
    input_series:
      - {series: jetcone_replica_following, values: 0x9 1x9 0x20}
    alert_rule_test:
      - {alertname: JetconeReplicaBehind, eval_time: 25m}
      - alertname: JetconeReplicaBehind
        eval_time: 37m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: A replica is not following its primary.}
