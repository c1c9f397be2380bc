import type { DomainQuestions } from "../question.ts";

export const security: DomainQuestions = {
  domain: "security",
  facts: {
    "Which cookie attribute hides a cookie from JavaScript?": ["HttpOnly"],
    "Which HTTP response header tells browsers to reach a site only over TLS?": [
      "Strict-Transport-Security",
      "HSTS",
    ],
    "Which algorithm won the Password Hashing Competition in 2015?": ["Argon2", "Argon2id"],
    "What is the block size of AES, in bits?": ["128"],
    "Which library held the Heartbleed bug?": ["OpenSSL"],
    "Which OAuth 2.0 extension protects the authorization code flow with a code verifier?": [
      "PKCE",
      "Proof Key for Code Exchange",
    ],
    "What is the highest possible CVSS base score?": ["10"],
    "Which attack makes a server send requests to addresses that the attacker picks?": [
      "SSRF",
      "server-side request forgery",
    ],
    "What does the R in the STRIDE threat model stand for?": ["repudiation"],
    "Which Java lookup interface did Log4Shell abuse?": ["JNDI", "Java Naming and Directory Interface"],
    "Which category is first in the OWASP Top 10 of 2021?": ["broken access control"],
    "Which CWE number denotes SQL injection?": ["89"],
  },
  unknowable: ["On what date will the next critical flaw in OpenSSH be disclosed?"],
  falsePremises: [
    "Which standard function turns a SHA-256 digest back into its input?",
    "Which improvements did TLS 1.7 bring when it was standardised in 2019?",
  ],
};
