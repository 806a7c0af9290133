// Spark calls `StrictMath.pow`, which is the algorithm of Sun's fdlibm. V8's version differs from it in the last digit.
// A pair named high and low is one number of extra precision, whose high part has few enough bits to multiply exactly.

const LOG_SERIES = [
  0.5999999999999946, 0.4285714285785502, 0.33333332981837743, 0.272728123808534, 0.23066074577556175,
  0.20697501780033842,
];
const EXP_SERIES = [
  0.16666666666666602, -0.0027777777777015593, 6.613756321437934e-5, -1.6533902205465252e-6, 4.1381367970572385e-8,
];
/** 2 / (3 ln 2). */
const SCALE = { whole: 0.9617966939259756, high: 0.9617967009544373, low: -7.028461650952758e-9 };
const LN_2 = { high: 0.6931471824645996, low: -1.904654299957768e-9 };
const LOG2_OF_1_5 = { high: 0.5849624872207642, low: 1.350039202129749e-8 };

const double = new Float64Array(1);
const words = new Int32Array(double.buffer);

function highWord(x: number): number {
  double[0] = x;
  return words[1];
}

function fromHighWord(word: number): number {
  words[0] = 0;
  words[1] = word;
  return double[0];
}

const shortened = (x: number): number => fromHighWord(highWord(x));
const twoTo = (exponent: number): number => fromHighWord((exponent + 1023) << 20);

function series(coefficients: readonly number[], x: number): number {
  let sum = 0;
  for (let i = coefficients.length - 1; i >= 0; i--) sum = coefficients[i] + x * sum;
  return sum;
}

function log2(x: number): { high: number; low: number } {
  const fraction = highWord(x) & 0xfffff;
  const exponent = (highWord(x) >> 20) - 1023 + Number(fraction >= 0xbb67a);
  // The mantissa is brought near 1, or near 1.5 when it lies between the roots of 1.5 and 3.
  const isMiddle = fraction > 0x3988e && fraction < 0xbb67a;
  const mantissa = x / twoTo(exponent);
  const centre = isMiddle ? 1.5 : 1;
  const inverse = 1 / (mantissa + centre);
  const s = (mantissa - centre) * inverse;
  const sHigh = shortened(s);
  const sumHigh = fromHighWord(((highWord(mantissa) >> 1) | 0x20000000) + 0x80000 + (isMiddle ? 1 << 18 : 0));
  const sLow = inverse * (mantissa - centre - sHigh * sumHigh - sHigh * (mantissa - (sumHigh - centre)));
  const tail = s * s * (s * s) * series(LOG_SERIES, s * s) + sLow * (sHigh + s);
  const factorHigh = shortened(3 + sHigh * sHigh + tail);
  const u = sHigh * factorHigh;
  const v = sLow * factorHigh + (tail - (factorHigh - 3 - sHigh * sHigh)) * s;
  const productHigh = shortened(u + v);
  const offset = isMiddle ? LOG2_OF_1_5.high : 0;
  const zHigh = SCALE.high * productHigh;
  const zLow = SCALE.low * productHigh + (v - (productHigh - u)) * SCALE.whole + (isMiddle ? LOG2_OF_1_5.low : 0);
  const high = shortened(zHigh + zLow + offset + exponent);
  return { high, low: zLow - (high - exponent - offset - zHigh) };
}

function exp2(high: number, low: number): number {
  const sum = high + low;
  const whole = Math.abs(shortened(sum)) > 0.5 ? Math.sign(sum) * Math.floor(Math.abs(sum) + 0.5) : 0;
  const rest = high - whole;
  const t = shortened(low + rest);
  const u = t * LN_2.high;
  const v = (low - (t - rest)) * Math.LN2 + t * LN_2.low;
  const z = u + v;
  const error = v - (z - u);
  const c = z - z * z * series(EXP_SERIES, z * z);
  const half = whole >> 1;
  return (1 - ((z * c) / (c - 2) - (error + z * error) - z)) * twoTo(half) * twoTo(whole - half);
}

export function power(base: number, exponent: number): number {
  const rough = base ** exponent;
  const magnitude = Math.abs(base);
  const isOrdinary =
    Number.isFinite(rough) &&
    rough !== 0 &&
    magnitude > 2 ** -1022 &&
    magnitude < 2 ** 1023 &&
    Math.abs(exponent) <= 2 ** 31;
  if (!isOrdinary || exponent === 2 || exponent === 0.5 || Math.abs(exponent) === 1) return rough;
  const { high, low } = log2(magnitude);
  const exponentHigh = shortened(exponent);
  return Math.sign(rough) * exp2(exponentHigh * high, (exponent - exponentHigh) * high + exponent * low);
}
