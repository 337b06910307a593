const total = 30;
