# Prometheus rules for a job named jetcone. docs/operations.md says what to do about each.
groups:
  - name: jetcone
    rules:
      - alert: JetconeDown
        expr: up{job="jetcone"} == 0
        for: 2m
        labels: {severity: critical}
        annotations: {summary: The server does not answer.}

      - alert: JetconeDiskFull
        expr: jetcone_disk_full == 1
        for: 1m
        labels: {severity: critical}
        annotations: {summary: There is no room for new stars.}

      - alert: JetconeFailing
        expr: jetcone_failing{part!~"dumps|replica"} == 1 unless ignoring(part) jetcone_disk_full == 1
        for: 5m
        labels: {severity: critical}
        annotations: {summary: "The {{ $labels.part }} keeps failing."}

      - alert: JetconeDumpsFailing
        expr: jetcone_failing{part="dumps"} == 1
        for: 6h
        labels: {severity: warning}
        annotations: {summary: A dump cannot be fetched or merged.}

      - alert: JetconeServerErrors
        expr: increase(jetcone_http_responses_total{code="500"}[10m]) > 0
        labels: {severity: critical}
        annotations: {summary: Requests fail; the store may be damaged.}

      - alert: JetconeDiskLow
        expr: jetcone_disk_free_bytes < 2e9
        for: 15m
        labels: {severity: warning}
        annotations: {summary: Under 2 GB is free.}

      - alert: JetconeFeedSilent
        expr: increase(jetcone_feed_received_total[10m]) == 0 and jetcone_feed_relays > 0
        for: 5m
        labels: {severity: warning}
        annotations: {summary: The feed has stopped.}

      - alert: JetconeFeedDropping
        expr: increase(jetcone_feed_dropped_total[10m]) > 0
        labels: {severity: warning}
        annotations: {summary: Messages find the queue full.}

      - alert: JetconeFeedRejecting
        expr: >
          sum without(reason) (rate(jetcone_feed_rejected_total{reason!="blocked"}[30m]))
            > 0.25 * rate(jetcone_feed_received_total[30m])
        for: 30m
        labels: {severity: warning}
        annotations: {summary: Over a quarter of the feed is rejected.}

      # A program that has only just appeared has no earlier sample, so all of its count is new.
      - alert: JetconeSenderStandsOut
        expr: >
          (jetcone_sender_disputes_total unless jetcone_sender_disputes_total offset 1h
            or increase(jetcone_sender_disputes_total[1h]))
          > 20 + 0.01 * increase(jetcone_sender_messages_total[1h])
          or
          (jetcone_sender_rejected_total unless jetcone_sender_rejected_total offset 1h
            or increase(jetcone_sender_rejected_total[1h]))
          > 200 + 0.5 * increase(jetcone_sender_messages_total[1h])
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.sender }}/{{ $labels.version }} sends much that is wrong."}

      - alert: JetconeGapUnfilled
        expr: time() - jetcone_feed_oldest_gap_timestamp_seconds > 3 * 86400
        for: 6h
        labels: {severity: warning}
        annotations: {summary: A gap has waited three days for a dump.}

      - alert: JetconeBusy
        expr: rate(jetcone_http_responses_total{code="503"}[5m]) > 0.5 unless ignoring(code) jetcone_seeding == 1
        for: 15m
        labels: {severity: warning}
        annotations: {summary: Requests are being turned away.}

      - alert: JetconeReplicaBehind
        expr: jetcone_replica_following == 0
        for: 15m
        labels: {severity: warning}
        annotations: {summary: A replica is not following its primary.}
