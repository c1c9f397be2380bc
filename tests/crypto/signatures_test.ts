import { dsse } from "@sigstore/core";
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { createPrivateKey, createPublicKey } from "node:crypto";
import { signsDigest } from "../../src/crypto/digest_signature.ts";
import { isSealedBy, openEnvelope, preAuthEncoding, sealEnvelope } from "../../src/crypto/dsse.ts";
import { createSigner, isSignedBy } from "../../src/crypto/ed25519.ts";
import { formatSecretKey, parsePublicKey, parseSecretKey, publicKeyOf } from "../../src/crypto/keys.ts";

const bytes = (hex: string) => Buffer.from(hex, "hex");
const SEED = new Uint8Array(32).fill(7);

/** RFC 8032, section 7.1, tests 1 to 3: the seed, the public key, the message and the signature. */
const RFC_8032 = [
  [
    "9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60",
    "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a",
    "",
    "e5564300c360ac729086e2cc806e828a84877f1eb8e5d974d873e065224901555fb8821590a33bacc61e39701cf9b46bd25bf5f0595bbe24655141438e7a100b",
  ],
  [
    "4ccd089b28ff96da9db6c346ec114e0f5b8a319f35aba624da8cf6ed4fb8a6fb",
    "3d4017c3e843895a92b70aa74d1b7ebc9c982ccf2ec4968cc0cd55f12af4660c",
    "72",
    "92a009a9f0d4cab8720e820b5f642540a2b27b5416503f8fb3762223ebdb69da085ac1e43e15996e458f3613d0f11d8c387b2eaeb4302aeeb00d291612bb0c00",
  ],
  [
    "c5aa8df43f9f837bedb7442f31dcb7b166d38535076f094b85ce3a2e0b4458f7",
    "fc51cd8e6218a1a38da47ed00230f0580816ed13ba3303ac5deb911548908025",
    "af82",
    "6291d657deec24024827e69c3abe01a30ce548a284743a445e3680d7db5ac3ac18ff9b538d16f290ae67f760984dc6594a7c15e9716ed28dc027beceea1ec40a",
  ],
] as const;

Deno.test("signatures match the vectors of RFC 8032", async () => {
  for (const [seed, publicKey, message, expected] of RFC_8032) {
    const signer = await createSigner(bytes(seed));
    assert.equal(Buffer.from(signer.publicKey.raw).toString("hex"), publicKey);
    const signature = await signer.sign(bytes(message));
    assert.equal(Buffer.from(signature, "base64").toString("hex"), expected);
    assert.ok(await isSignedBy(signer.publicKey, bytes(message), signature));
    assert.ok(!await isSignedBy(signer.publicKey, bytes(`${message}00`), signature));
  }
});

Deno.test("a key of small order, under which anything would verify, is refused", async () => {
  const identity = bytes("01".padEnd(64, "0"));
  const signature = Buffer.concat([identity, new Uint8Array(32)]).toString("base64");
  assert.ok(!await isSignedBy(publicKeyOf(identity), bytes("72"), signature));
});

Deno.test("malformed keys and signatures are false, never an exception", async () => {
  const { publicKey } = await createSigner(SEED);
  for (const key of [publicKey, publicKeyOf(new Uint8Array(32).fill(0xff))]) {
    for (const signature of ["", "!!", "AAAA", Buffer.alloc(64, 0xff).toString("base64")]) {
      assert.ok(!await isSignedBy(key, bytes("72"), signature));
      assert.ok(!signsDigest(key, "0".repeat(64), signature));
    }
  }
});

Deno.test("the signed bytes match the DSSE vector, and Sigstore's encoding", () => {
  const encoded = preAuthEncoding("http://example.com/HelloWorld", Buffer.from("hello world"));
  assert.equal(Buffer.from(encoded).toString(), "DSSEv1 29 http://example.com/HelloWorld 11 hello world");
  const body = Buffer.from("größe 日本語");
  assert.deepEqual([...preAuthEncoding("text/plain", body)], [...dsse.preAuthEncoding("text/plain", body)]);
});

Deno.test("an envelope opens from URL-safe base64, and its type is signed", async () => {
  const signer = await createSigner(SEED);
  const sealed = await sealEnvelope("text/plain", bytes("fbfffe"), signer);
  assert.equal(sealed.payload, "+//+");
  assert.ok(await isSealedBy(signer.publicKey, openEnvelope({ ...sealed, payload: "-__-", extra: 1 })!));
  assert.ok(!await isSealedBy(signer.publicKey, openEnvelope({ ...sealed, payloadType: "text/html" })!));
  assert.equal(openEnvelope({ ...sealed, payload: "+/*/+" }), null);
});

Deno.test("keys are read however they were saved, and a public key is never taken for a private one", async () => {
  const pem = formatSecretKey(SEED);
  const spellings = [pem, pem.replaceAll("\n", "\r\n"), pem.replaceAll("\n", "\\n"), pem.split("\n")[1]!];
  for (
    const text of [...spellings, Buffer.from(SEED).toString("hex"), Buffer.from(SEED).toString("base64")]
  ) {
    assert.deepEqual([...parseSecretKey(text)!], [...SEED]);
  }
  const { publicKey } = await createSigner(SEED);
  const publicPem = createPublicKey(createPrivateKey(pem)).export({ type: "spki", format: "pem" }) as string;
  const utf16 = Buffer.from(`\ufeff${publicKey.text}\r\n`, "utf16le");
  for (const content of [publicKey.text, publicKey.der, publicPem, utf16]) {
    assert.equal(parsePublicKey(content)?.id, publicKey.id);
    assert.equal(parseSecretKey(content), null);
  }
  assert.equal(parsePublicKey(pem), null);
});
