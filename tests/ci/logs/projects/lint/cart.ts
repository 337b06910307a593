export const total: number = "30";
export const tax: number = "1";
