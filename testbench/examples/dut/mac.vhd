-- d = c + a * b on signed bytes, in two stages, for cdna1.i8,block=1.
library ieee;
use ieee.std_logic_1164.all;
use ieee.numeric_std.all;

entity mac is
  generic (SUM_BITS : positive := 32);
  port (
    clk, rst, in_valid : in  std_logic;
    a, b               : in  std_logic_vector(7 downto 0);
    c                  : in  std_logic_vector(31 downto 0);
    out_valid          : out std_logic;
    d                  : out std_logic_vector(31 downto 0)
  );
end entity;

architecture rtl of mac is
  signal product : signed(15 downto 0);
  signal addend  : signed(31 downto 0);
  signal full    : std_logic;
begin
  process (clk)
  begin
    if rising_edge(clk) then
      product   <= signed(a) * signed(b);
      addend    <= signed(c);
      full      <= in_valid and not rst;
      d         <= std_logic_vector(resize(resize(addend + product, SUM_BITS), 32));
      out_valid <= full and not rst;
    end if;
  end process;
end architecture;
