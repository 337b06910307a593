int total(void) { return price; }
int tax(void) { return rate; }
