@test "total" {
  [ 30 -eq 31 ]
}

@test "empty" {
  true
}
