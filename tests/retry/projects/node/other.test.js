test("works", () => {});
