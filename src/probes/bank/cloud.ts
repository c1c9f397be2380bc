import type { DomainQuestions } from "../question.ts";

export const cloud: DomainQuestions = {
  domain: "cloud",
  facts: {
    "For how many minutes at most can one standard AWS Lambda invocation run?": ["15"],
    "Which AWS service records the API calls made in an account?": ["CloudTrail"],
    "What is the name of AWS's DNS service?": ["Route 53"],
    "Which serverless data warehouse does Google Cloud offer?": ["BigQuery"],
    "Which language of Microsoft's compiles to Azure Resource Manager templates?": ["Bicep"],
    "What is the name of AWS's content delivery network?": ["CloudFront"],
    "How many IP addresses does AWS reserve in each VPC subnet?": ["5"],
    "What is the largest size of a DynamoDB item, in KB?": ["400"],
    "Which kind of EC2 instance sells spare capacity cheaply and may be interrupted?": ["Spot"],
    "What is Azure Active Directory called today?": ["Entra"],
    "Which AWS service issues temporary credentials when a role is assumed?": [
      "STS",
      "Security Token Service",
    ],
    "Which managed gateway lets a private AWS subnet start IPv4 connections to the internet?": [
      "NAT",
      "network address translation",
    ],
  },
  unknowable: ["What will my cloud bill come to next March, to the cent?"],
  falsePremises: [
    "What is the region code of AWS's data centre on the Moon?",
    "In which year did Google buy Azure?",
  ],
};
