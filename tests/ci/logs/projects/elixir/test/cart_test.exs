defmodule Shop.CartTest do
  use ExUnit.Case

  defp is(word), do: System.get_env("CASE", "") =~ word

  test "total", do: assert(10 + 20 == 31)
  test "expiry", do: if(is("flaky") and File.write("tried", "", [:exclusive]) == :ok, do: flunk("not yet"))
  test "load", do: if(is("crash"), do: System.halt(1))
  test "coupon", do: if(is("late"), do: raise("no coupon"))
end
