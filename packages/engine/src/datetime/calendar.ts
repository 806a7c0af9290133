// The proleptic Gregorian calendar, over days since 1970.

export interface CivilDate {
  year: number;
  month: number;
  day: number;
}

const DAYS_IN_ERA = 146097;
// Years are counted from 0000-03-01, so that a leap day is the last day of its year.
const DAYS_BEFORE_1970 = 719468;
const civil: CivilDate = { year: 0, month: 0, day: 0 };

export function daysFromCivil(year: number, month: number, day: number): number {
  const marchYear = month > 2 ? year : year - 1;
  const era = ((marchYear >= 0 ? marchYear : marchYear - 399) / 400) | 0;
  const yearOfEra = (marchYear - era * 400) | 0;
  const dayOfYear = (((153 * (month > 2 ? month - 3 : month + 9) + 2) / 5) | 0) + day - 1;
  const dayOfEra = yearOfEra * 365 + (yearOfEra >> 2) - ((yearOfEra / 100) | 0) + dayOfYear;
  return era * DAYS_IN_ERA + dayOfEra - DAYS_BEFORE_1970;
}

/** The result is reused by the next call. */
export function civilFromDays(days: number): Readonly<CivilDate> {
  const era = Math.floor((days + DAYS_BEFORE_1970) / DAYS_IN_ERA) | 0;
  const dayOfEra = (days + DAYS_BEFORE_1970 - era * DAYS_IN_ERA) | 0;
  const leapDays = ((dayOfEra / 1460) | 0) - ((dayOfEra / 36524) | 0) + ((dayOfEra / 146096) | 0);
  const yearOfEra = ((dayOfEra - leapDays) / 365) | 0;
  const dayOfYear = dayOfEra - (365 * yearOfEra + (yearOfEra >> 2) - ((yearOfEra / 100) | 0));
  const marchMonth = ((5 * dayOfYear + 2) / 153) | 0;
  civil.day = dayOfYear - (((153 * marchMonth + 2) / 5) | 0) + 1;
  civil.month = marchMonth < 10 ? marchMonth + 3 : marchMonth - 9;
  civil.year = yearOfEra + era * 400 + (marchMonth < 10 ? 0 : 1);
  return civil;
}

export function daysInMonth(year: number, month: number): number {
  if (month !== 2) return 30 + ((month + (month >> 3)) & 1);
  return year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0) ? 29 : 28;
}

export function isValidDate(year: number, month: number, day: number): boolean {
  return month >= 1 && month <= 12 && day >= 1 && (day <= 28 || day <= daysInMonth(year, month));
}

/** A day past the end of the new month becomes its last. */
export function addMonths(days: number, months: number): number {
  const date = civilFromDays(days);
  const total = date.year * 12 + date.month - 1 + months;
  const year = Math.floor(total / 12);
  const month = total - year * 12 + 1;
  return daysFromCivil(year, month, Math.min(date.day, daysInMonth(year, month)));
}

/** Monday is 0. */
export function weekdayOf(days: number): number {
  return (((days + 3) % 7) + 7) % 7;
}

export function dayOfYear(days: number): number {
  return days - daysFromCivil(civilFromDays(days).year, 1, 1) + 1;
}

/** The Thursday of a day's week, whose year is the week's by ISO 8601. */
export function thursdayOfWeek(days: number): number {
  return days - weekdayOf(days) + 3;
}
