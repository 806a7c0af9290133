import type { CipherGCM, DecipherGCM } from "node:crypto";
import { fail, isSparquetError } from "../../errors/sparquet-error.ts";
import { BINARY, STRING } from "../../types/data-type.ts";
import type { ScalarFunction } from "../definition.ts";
import { defineFixed } from "../fixed.ts";

const NOTHING = new Uint8Array(0);
const TAG_BYTES = 16;
const MODES = new Map([
  ["ECB", { padding: "PKCS", ivBytes: 0 }],
  ["CBC", { padding: "PKCS", ivBytes: 16 }],
  ["GCM", { padding: "NONE", ivBytes: 12 }],
]);

interface Scheme {
  readonly algorithm: string;
  readonly ivBytes: number;
  readonly authenticates: boolean;
}

function schemeOf(key: Uint8Array, modeName: string, padding: string, aad: Uint8Array): Scheme {
  if (![16, 24, 32].includes(key.length))
    fail("INVALID_PARAMETER_VALUE.AES_KEY_LENGTH", `An AES key has 16, 24 or 32 bytes, not ${key.length}.`);
  const mode = MODES.get(modeName.toUpperCase());
  if (!mode || ![mode.padding, "DEFAULT"].includes(padding.toUpperCase()))
    return fail("UNSUPPORTED_FEATURE.AES_MODE", `There is no AES mode ${modeName} with the padding ${padding}.`);
  const authenticates = modeName.toUpperCase() === "GCM";
  if (aad.length > 0 && !authenticates) fail("UNSUPPORTED_FEATURE.AES_MODE_AAD", "Only GCM takes additional data.");
  return { algorithm: `aes-${key.length * 8}-${modeName.toLowerCase()}`, ivBytes: mode.ivBytes, authenticates };
}

function encrypt(
  input: Uint8Array,
  key: Uint8Array,
  mode = "GCM",
  padding = "DEFAULT",
  givenIv = NOTHING,
  aad = NOTHING,
): Uint8Array {
  const { createCipheriv, randomBytes } = process.getBuiltinModule("node:crypto");
  const { algorithm, ivBytes, authenticates } = schemeOf(key, mode, padding, aad);
  const iv = givenIv.length > 0 ? givenIv : randomBytes(ivBytes);
  if (iv.length !== ivBytes) {
    const errorClass = ivBytes === 0 ? "UNSUPPORTED_FEATURE.AES_MODE_IV" : "INVALID_PARAMETER_VALUE.AES_IV_LENGTH";
    fail(errorClass, `The initialization vector of ${mode} has ${ivBytes} bytes, not ${iv.length}.`);
  }
  const cipher = createCipheriv(algorithm, key, iv) as CipherGCM;
  if (authenticates) cipher.setAAD(aad);
  return Buffer.concat([iv, cipher.update(input), cipher.final(), authenticates ? cipher.getAuthTag() : NOTHING]);
}

function decrypt(input: Uint8Array, key: Uint8Array, mode = "GCM", padding = "DEFAULT", aad = NOTHING): Uint8Array {
  const { createDecipheriv } = process.getBuiltinModule("node:crypto");
  const { algorithm, ivBytes, authenticates } = schemeOf(key, mode, padding, aad);
  const end = input.length - (authenticates ? TAG_BYTES : 0);
  if (end === ivBytes && !authenticates) return NOTHING;
  try {
    const decipher = createDecipheriv(algorithm, key, input.subarray(0, ivBytes)) as DecipherGCM;
    if (authenticates) decipher.setAAD(aad).setAuthTag(input.subarray(Math.max(end, ivBytes)));
    return Buffer.concat([decipher.update(input.subarray(ivBytes, end)), decipher.final()]);
  } catch {
    return fail("INVALID_PARAMETER_VALUE.AES_CRYPTO_ERROR", "The value was not encrypted with this key and mode.");
  }
}

function tryDecrypt(...args: Parameters<typeof decrypt>): Uint8Array | null {
  try {
    return decrypt(...args);
  } catch (error) {
    if (isSparquetError(error)) return null;
    throw error;
  }
}

const DECRYPTING = {
  args: [BINARY, BINARY, STRING, STRING, BINARY],
  defaults: ["GCM", "DEFAULT", ""],
  returns: BINARY,
  nullable: true,
};

export const AES: readonly ScalarFunction[] = [
  defineFixed({
    name: "aes_encrypt",
    args: [BINARY, BINARY, STRING, STRING, BINARY, BINARY],
    defaults: ["GCM", "DEFAULT", "", ""],
    returns: BINARY,
    nullable: true,
    // Each row needs an initialization vector of its own, even when the texts are equal.
    expands: true,
    compile: () => ({ values: encrypt }),
  }),
  defineFixed({ name: "aes_decrypt", ...DECRYPTING, compile: () => ({ values: decrypt }) }),
  defineFixed({ name: "try_aes_decrypt", ...DECRYPTING, compile: () => ({ values: tryDecrypt }) }),
];
