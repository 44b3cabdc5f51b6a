salvo_test(assets salvo::salvo GIF::GIF PkgConfig::images)
