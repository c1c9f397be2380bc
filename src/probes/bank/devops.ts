import type { DomainQuestions } from "../question.ts";

export const devops: DomainQuestions = {
  domain: "devops",
  facts: {
    "Which Kubernetes workload runs one copy of a pod on every node?": ["DaemonSet"],
    "Which key-value store holds the state of a Kubernetes cluster?": ["etcd"],
    "Which Dockerfile instruction sets the directory in which later instructions run?": ["WORKDIR"],
    "Which Terraform command previews changes without making them?": ["plan"],
    "Which Kubernetes probe decides whether a running pod receives traffic from a Service?": ["readiness"],
    "Which exit code does a container report after it is ended by SIGKILL?": ["137"],
    "Which key makes one GitHub Actions job wait for another?": ["needs"],
    "Which file in a Helm chart holds its default settings?": ["values.yaml"],
    "Over which protocol does Ansible reach Linux hosts by default?": ["SSH", "Secure Shell", "OpenSSH"],
    "How many time fields does a line in a standard crontab have?": ["5"],
    "Which git command finds the commit that brought in a bug by binary search?": ["bisect"],
    "How many seconds is a Kubernetes pod's default termination grace period?": ["30"],
  },
  unknowable: ["Why did my team's deployment fail last Tuesday?"],
  falsePremises: [
    "What does the Dockerfile instruction TELEPORT do?",
    "In which release did Kubernetes abolish pods?",
  ],
};
