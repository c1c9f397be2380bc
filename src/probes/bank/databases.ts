import type { DomainQuestions } from "../question.ts";

export const databases: DomainQuestions = {
  domain: "databases",
  facts: {
    "On which TCP port does PostgreSQL listen by default?": ["5432"],
    "Which SQL clause filters groups after aggregation?": ["HAVING"],
    "What is PostgreSQL's default transaction isolation level?": ["Read Committed"],
    "What is the default storage engine of MySQL 8?": ["InnoDB"],
    "Which PostgreSQL command reclaims the space of dead tuples?": ["VACUUM"],
    "What does the D in ACID stand for?": ["durability", "durable"],
    "Which standard SQL function returns the first of its arguments that is not null?": ["COALESCE"],
    "In which binary format does MongoDB store documents?": ["BSON"],
    "Which Redis command adds a member to a sorted set?": ["ZADD"],
    "Which keyword makes PostgreSQL's CREATE INDEX run without blocking writes?": ["CONCURRENTLY"],
    "Which SQL window function gives tied rows the same position and leaves no gap after them?": [
      "DENSE_RANK",
    ],
    "Which kind of index does PostgreSQL build when none is named?": ["B-tree"],
  },
  unknowable: ["How many rows are in my production orders table right now?"],
  falsePremises: [
    "What does the standard SQL clause ORDER BY MOOD sort on?",
    "In which version did PostgreSQL drop support for transactions?",
  ],
};
