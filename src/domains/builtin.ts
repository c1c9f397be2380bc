/**
 * The built-in domains. Keywords are separated by commas, and match as whole words, singular or plural.
 * A `defining` keyword names the domain, a `typical` one seldom occurs outside it, a `related` one often does.
 */
export interface KeywordTiers {
  readonly defining: string;
  readonly typical: string;
  readonly related: string;
}

export const BUILTIN_DOMAINS = {
  backend: {
    defining: "backend, back end, server side, 后端, 백엔드, バックエンド",
    typical:
      `django, flask, fastapi, rails, laravel, symfony, spring boot, nestjs, expressjs, express js, fastify,
      node js, nodejs, asp net, phoenix, actix, axum, gin, ktor, quarkus, middleware, background job, celery,
      sidekiq, web server, web service, php, golang`,
    related:
      `server, api, endpoint, orm, caching, controller, business logic, microservice, java, ruby, elixir,
      c#, dotnet, python, rust, scala, express, spring, concurrency, async, route handler`,
  },
  frontend: {
    defining: "frontend, front end, user interface, ui, 前端, 프론트엔드, フロントエンド",
    typical:
      `react, vue, angular, angularjs, svelte, sveltekit, next js, nextjs, nuxt, astro, remix, solidjs, jquery,
      css, scss, sass, html, tailwind, jsx, tsx, dom, webpack, vite, redux, storybook, design system, ux, wcag, aria,
      a11y, accessibility, responsive design, web component, web vital, figma, blazor, shadcn, screen reader`,
    related: `component, browser, responsive, layout, styling, animation, typography, javascript, typescript,
      client side, state management, ssr, hydration, visual design, wireframe, web app, web application`,
  },
  databases: {
    defining: "database, dba, sql, 数据库, 데이터베이스, データベース",
    typical:
      `postgres, postgresql, mysql, mariadb, sqlite, mongodb, redis, cassandra, dynamodb, neo4j, cockroachdb,
      clickhouse, elasticsearch, mssql, nosql, db, prisma, drizzle, sqlalchemy, sequelize, typeorm, flyway,
      liquibase, alembic, query optimization, query plan, schema design, schema migration, schema change, foreign key,
      stored procedure, slow query, supabase`,
    related:
      `query, schema, index, indexing, migration, orm, transaction, replication, sharding, partitioning,
      normalization, data model, data modeling, connection pooling, backup`,
  },
  devops: {
    defining:
      "devops, ci cd, cicd, continuous integration, continuous delivery, continuous deployment, gitops",
    typical:
      `docker, dockerfile, kubernetes, k8s, helm, terraform, terragrunt, opentofu, pulumi, ansible, jenkins,
      github action, gitlab ci, circleci, argocd, infrastructure as code, iac, deployment, platform engineering,
      platform engineer, containerization, blue green, release engineering, release management, build system, nginx,
      sysadmin, service mesh, istio`,
    related:
      `deploy, container, pipeline, infrastructure, ci, rollback, rollout, canary, provisioning, release,
      automation, bash, shell script, powershell, linux, sre, runbook, dns, network, networking`,
  },
  security: {
    defining: "security, cybersecurity, appsec, devsecops, vulnerability, 安全, 보안, セキュリティ",
    typical:
      `owasp, penetration testing, penetration tester, pentest, threat model, threat modeling, xss, csrf, ssrf,
      sql injection, cve, cwe, exploit, malware, sast, dast, zero trust, encryption, cryptography, attack surface,
      secure coding, siem, threat, hardening, red team, forensic, reverse engineering, attacker`,
    related: `authentication, authorization, oauth, jwt, oidc, rbac, secret, credential, secure, attack, tls,
      access control, least privilege, sanitization, audit, firewall, soc 2, soc2`,
  },
  distributed_systems: {
    defining: "distributed system, distributed computing, 分布式",
    typical:
      `microservice, kafka, rabbitmq, nats, pulsar, raft, paxos, eventual consistency, event sourcing, cqrs,
      saga, message queue, message broker, event driven, circuit breaker, leader election, cap theorem, crdt,
      service discovery, pub sub, distributed transaction, fault tolerance, actor model`,
    related:
      `distributed, consensus, replication, sharding, idempotency, backpressure, service mesh, failover,
      high availability, load balancing, resilience, messaging, blockchain`,
  },
  mobile: {
    defining:
      "mobile app, mobile application, mobile development, mobile developer, ios, android, 移动端, 모바일",
    typical:
      `react native, flutter, swiftui, uikit, jetpack compose, xcode, expo, dart, app store, play store,
      google play, testflight, xamarin, maui, ionic, iphone, ipad, visionos, watchos, push notification, mobile`,
    related: "swift, kotlin, objective c, deep link, offline first, gradle, cross platform, battery",
  },
  ml_ai: {
    defining: `machine learning, deep learning, ml, mlops, llm, artificial intelligence, ai engineer, nlp,
      机器学习, 머신러닝, 機械学習`,
    typical: `pytorch, tensorflow, keras, jax, scikit learn, hugging face, huggingface, langchain, langgraph,
      llamaindex, rag, embedding, fine tuning, neural network, prompt engineering, prompt engineer, language model,
      computer vision, reinforcement learning, model training, model serving, mlflow, hyperparameter, generative ai,
      vector search, vector database, feature store, natural language processing`,
    related:
      "ai, inference, transformer, openai, gpt, feature engineering, classifier, gpu, multi agent, retrieval",
  },
  testing: {
    defining: "testing, tester, qa, quality assurance, tdd, test automation, 测试, 테스트, テスト",
    typical:
      `unit test, integration test, end to end test, e2e, regression test, test suite, test case, test plan,
      test coverage, test driven, test strategy, jest, vitest, mocha, pytest, junit, xunit, nunit, rspec, cypress,
      playwright, selenium, bdd, flaky, mocking, code review, code reviewer, debugging, debugger, test`,
    related: "coverage, mock, fixture, assertion, regression, bug, defect, debug, code quality, reproduce",
  },
  architecture: {
    defining: "software architecture, system architecture, system design, software architect, 架构, 아키텍처",
    typical: `architect, architectural, design pattern, domain driven design, ddd, bounded context, adr,
      clean architecture, hexagonal, solid principle, c4, monolith, technical debt, service boundary, modernization`,
    related:
      `architecture, scalability, coupling, cohesion, modularity, trade off, tradeoff, refactoring, refactor,
      maintainability, legacy, abstraction`,
  },
  data_science: {
    defining: `data science, data scientist, data analysis, data analyst, data engineering, data engineer,
      数据分析, 데이터 분석`,
    typical:
      `pandas, numpy, scipy, polars, jupyter, matplotlib, statistical, etl, elt, data pipeline, data warehouse,
      data lake, lakehouse, dbt, airflow, spark, pyspark, databricks, snowflake, bigquery, tableau, power bi, dax,
      looker, business intelligence, data visualization, hypothesis testing, a b testing, a b test, analytics,
      data quality, causal inference`,
    related:
      "dataset, statistics, visualization, forecasting, cohort, time series, notebook, kpi, correlation",
  },
  cloud: {
    defining: "cloud, aws, azure, gcp, 云计算, 클라우드, クラウド",
    typical: `serverless, ec2, s3, eks, aks, gke, ecs, fargate, cloudformation, cdk, bicep, vpc, cloudflare,
      cloudfront, finops, landing zone, well architected, oci, multi region, vercel, netlify, heroku`,
    related:
      "lambda, iam, terraform, autoscaling, auto scaling, cdn, load balancer, disaster recovery, infrastructure",
  },
  observability: {
    defining: "observability, sre, site reliability, 可观测性",
    typical:
      `prometheus, grafana, opentelemetry, datadog, jaeger, splunk, new relic, dynatrace, sentry, loki, kibana,
      pagerduty, apm, slo, sli, error budget, distributed tracing, alerting, telemetry, incident response, on call,
      postmortem, post mortem, log analysis, log aggregation, structured logging, monitoring, outage`,
    related:
      "logging, log, metric, tracing, alert, dashboard, incident, profiling, latency, uptime, instrumentation",
  },
  api_design: {
    defining: "api design, api designer, api architect, openapi, graphql, restful, rest api",
    typical:
      `swagger, grpc, protobuf, trpc, asyncapi, api contract, api versioning, api gateway, api documentation,
      api specification, hateoas, webhook, json api, status code, apollo, http api`,
    related:
      "api, endpoint, rest, pagination, rate limiting, versioning, sdk, websocket, resolver, http, federation",
  },
  legal: {
    defining: "legal, lawyer, attorney, law, 法律, 법률",
    typical:
      `gdpr, ccpa, litigation, jurisdiction, intellectual property, trademark, patent, copyright, statute,
      privacy policy, terms of service, nda, indemnification, contract review, paralegal, counsel, court,
      regulatory, licensing`,
    related: "compliance, regulation, liability, clause, license, consent, privacy, agreement, disclaimer",
  },
  medical: {
    defining: "medical, medicine, healthcare, health care, clinical, 医疗, 의료",
    typical:
      `patient, hipaa, fhir, hl7, ehr, emr, physician, clinician, nurse, hospital, medication, pharmacy,
      pharmaceutical, prescription, dosage, disease, icd 10, telehealth, fda, dicom, biomedical`,
    related: "diagnosis, treatment, symptom, therapy, drug, phi, doctor",
  },
  financial: {
    defining: "financial, finance, fintech, accounting, banking, 金融, 금융",
    typical:
      `trading, investment, investor, tax, payment, invoice, bookkeeping, bookkeeper, cash flow, balance sheet,
      valuation, gaap, ifrs, loan, mortgage, payroll, quant, derivative, kyc, aml, pci dss, stripe, accounts payable,
      backtesting, hedging, defi`,
    related:
      "portfolio, revenue, billing, budget, ledger, pricing, profit, equity, credit, currency, reconciliation",
  },
  writing: {
    defining:
      "technical writing, technical writer, copywriting, copywriter, content writer, 写作, 文档, 문서",
    typical: `documentation, docs, readme, tutorial, blog, article, editorial, proofreading, prose, changelog,
      release note, user guide, content marketing, content strategy, content creation, newsletter, storytelling,
      documenter, grammar, seo, translation`,
    related:
      "writing, writer, content, tone, audience, narrative, headline, style guide, markdown, readability, draft",
  },
} as const satisfies Record<string, KeywordTiers>;

export type BuiltinDomain = keyof typeof BUILTIN_DOMAINS;

export const BUILTIN_DOMAIN_NAMES = Object.keys(BUILTIN_DOMAINS) as readonly BuiltinDomain[];
