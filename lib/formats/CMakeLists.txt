killdice_layer(formats USES killdice_rules PRIVATE tomlplusplus::tomlplusplus)
