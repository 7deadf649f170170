set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_FILE_NAME killdice-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_VENDOR "The killdice developers")
set(CPACK_PACKAGE_CONTACT "The killdice developers" CACHE STRING "The packages' maintainer")
set(CPACK_PACKAGE_DESCRIPTION
"killdice plays a skirmish millions of times and says how often each thing
happens, which rules matter, and which settings make an even fight. This
package has the program, its manual, the workbench for browsers, and the C++
library with its headers.")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
# dpkg-shlibdeps adds the shared libraries to what `killdice report` draws with.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "python3 (>= 3.9), python3-matplotlib (>= 3.6), python3-pandas (>= 1.5), python3-xlsxwriter")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS bash-completion)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)

include(CPack)
