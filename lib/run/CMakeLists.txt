killdice_layer(run
  USES killdice_reference killdice_vector killdice_exact
  PRIVATE OpenMP::OpenMP_CXX)
