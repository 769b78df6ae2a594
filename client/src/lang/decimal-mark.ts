// The reader's decimal mark. It is apart from the phrases, so that arithmetic needs no page.

export const reader = { decimalMark: "." };
