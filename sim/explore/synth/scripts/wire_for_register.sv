module \$_DFF_P_ (input C, D, output Q);
  assign Q = D;
endmodule
