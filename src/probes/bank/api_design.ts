import type { DomainQuestions } from "../question.ts";

export const apiDesign: DomainQuestions = {
  domain: "api_design",
  facts: {
    "Which HTTP method, defined in RFC 5789, changes part of a resource?": ["PATCH"],
    "Which GraphQL operation type changes data?": ["mutation"],
    "Which serialisation format does gRPC use by default?": ["Protocol Buffers", "protobuf"],
    "What was the OpenAPI Specification called before?": ["Swagger"],
    "Which HTTP status code means success with no body?": ["204"],
    "Which request header carries an ETag in a conditional GET?": ["If-None-Match"],
    "Which HTTP method does a CORS preflight use?": ["OPTIONS"],
    "Who defined REST in a doctoral dissertation?": ["Fielding"],
    "What is the property of an operation that has the same effect however often it is repeated?": [
      "idempotent",
      "idempotency",
      "idempotence",
    ],
    "Which HTTP status code says that a resource does not allow the method used?": ["405"],
    "Which part of a semantic version goes up for a breaking change?": ["major"],
    "Which media type does RFC 9457 define for error details in JSON?": ["problem+json"],
  },
  unknowable: ["Which of my API's customers will be first to move to its next version?"],
  falsePremises: [
    "What does the standard HTTP method BORROW do?",
    "Why does the GraphQL specification require responses to be XML?",
  ],
};
