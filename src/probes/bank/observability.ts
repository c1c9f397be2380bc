import type { DomainQuestions } from "../question.ts";

export const observability: DomainQuestions = {
  domain: "observability",
  facts: {
    "What is Prometheus's query language called?": ["PromQL"],
    "Which Prometheus metric type only goes up, except on a restart?": ["counter"],
    "What is one timed operation within a distributed trace called?": ["span"],
    "Which W3C Trace Context header carries the trace id?": ["traceparent"],
    "Latency, traffic and errors are three of the four golden signals. What is the fourth?": ["saturation"],
    "Which Prometheus component groups, silences and routes notifications?": ["Alertmanager"],
    "What is Grafana Labs' log aggregation system called?": ["Loki"],
    "On which port does an OpenTelemetry collector receive OTLP over gRPC by default?": ["4317"],
    "What does the K in the ELK stack stand for?": ["Kibana"],
    "What do site reliability engineers call the amount of failure that an SLO allows?": ["error budget"],
    "Which Prometheus function estimates a percentile from buckets?": ["histogram_quantile"],
    "What is the term for the number of distinct label combinations of a metric?": ["cardinality"],
  },
  unknowable: ["What was my service's 99th percentile latency an hour ago?"],
  falsePremises: [
    'How does Prometheus\'s built-in "emotion" metric type differ from a gauge?',
    "Why does the OpenTelemetry specification forbid traces?",
  ],
};
