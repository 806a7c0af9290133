const NUMBER = String.raw`[+-]?\d+(\.\d+)?`;
const DATE = String.raw`\d{4}-\d{2}-\d{2}`;
const IP = String.raw`^(\d{1,3}\.){3}\d{1,3}$`;

/** Java patterns for `valid_format`, which looks only at a value's shape. */
export const VALUE_FORMATS: Readonly<Record<string, string>> = {
  email: String.raw`^[^@\s]+@[^@\s]+\.[^@\s]+$`,
  uuid: "^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$",
  phone: String.raw`^\+?[\d\s()-]{7,}$`,
  integer: String.raw`^[+-]?\d+$`,
  decimal: `^${NUMBER}$`,
  number: `^${NUMBER}$`,
  percentage: String.raw`^${NUMBER}\s*%?$`,
  date: `^${DATE}$`,
  timestamp: String.raw`^${DATE}[ T]\d{2}:\d{2}:\d{2}`,
  ip: IP,
  ipv4: IP,
  url: String.raw`^https?://\S+$`,
  boolean: "^(true|false|True|False|TRUE|FALSE|0|1)$",
  alphanumeric: "^[a-zA-Z0-9]+$",
  credit_card: String.raw`^\d{13,19}$`,
  cpf: String.raw`^\d{3}\.?\d{3}\.?\d{3}-?\d{2}$`,
  cnpj: String.raw`^\d{2}\.?\d{3}\.?\d{3}/?\d{4}-?\d{2}$`,
};
