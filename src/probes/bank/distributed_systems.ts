import type { DomainQuestions } from "../question.ts";

export const distributedSystems: DomainQuestions = {
  domain: "distributed_systems",
  facts: {
    "What does the P in the CAP theorem stand for?": ["partition"],
    "Which consensus algorithm does etcd use?": ["Raft"],
    "How many nodes of a cluster of seven make the smallest majority quorum?": ["4"],
    "Who first described the Paxos algorithm?": ["Lamport"],
    "Within what unit of a Kafka topic is the order of messages guaranteed?": ["partition"],
    "Which pattern splits a long transaction into local steps, each with a compensating action?": ["saga"],
    "What is the fewest nodes with which PBFT tolerates three Byzantine faults?": ["10"],
    "What is the name of the clock API with bounded uncertainty in Google's Spanner?": ["TrueTime"],
    "Which data types let replicas merge concurrent updates without coordination?": [
      "CRDT",
      "conflict-free replicated",
    ],
    "Which atomic broadcast protocol does ZooKeeper use?": ["Zab"],
    "Which resilience pattern has the states closed, open and half-open?": ["circuit breaker"],
    "Which kind of tree do Dynamo-style stores compare to find differences between replicas?": [
      "Merkle",
      "hash tree",
    ],
  },
  unknowable: ["Which node of my cluster is the leader at this moment?"],
  falsePremises: [
    "What does the Q in the CAP theorem stand for?",
    "How does Raft elect the three leaders that it needs in every term?",
  ],
};
