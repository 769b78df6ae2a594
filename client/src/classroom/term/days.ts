// Due dates. A day is written as 2026-09-01, and begins and ends where the teacher is.

export function dayOf(at: number, daysOn = 0) {
  const date = new Date(at);
  const utc = Date.UTC(date.getFullYear(), date.getMonth(), date.getDate() + daysOn);
  return new Date(utc).toISOString().slice(0, 10);
}

export const aWeekOn = () => dayOf(Date.now(), 7);

export const endOf = (day: string | null) => (day ? new Date(`${day}T23:59:59`).getTime() : null);
