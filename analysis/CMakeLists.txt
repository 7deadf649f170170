killdice_layer(analysis USES killdice_run PRIVATE Boost::headers Eigen3::Eigen)
