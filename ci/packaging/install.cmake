# What `cmake --install` and CPack deliver. Nothing in it names its prefix, so that can be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/actionnet)
# The command looks for its vectors here, from its own place.
set(data_dir share/actionnet)

# Each part has a file of its own, so that a game needs only the dependencies of those that it uses.
function(actionnet_install_part part)
  install(TARGETS ${ARGN} EXPORT actionnet-${part} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT actionnet-${part} NAMESPACE actionnet:: DESTINATION ${package_dir}
    FILE ${part}-targets.cmake)
endfunction()

function(actionnet_install_pkg_config name description requires libraries)
  file(RELATIVE_PATH up /${CMAKE_INSTALL_LIBDIR}/pkgconfig /)
  string(REGEX REPLACE "/$" "" up ${up})
  configure_file(ci/packaging/actionnet.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

# What the command prints for those arguments.
function(actionnet_install_printed file destination)
  set(printed ${PROJECT_BINARY_DIR}/printed/${file})
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/printed)
  add_custom_command(OUTPUT ${printed} DEPENDS actionnet COMMAND actionnet ${ARGN} > ${printed})
  add_custom_target(actionnet-printed-${file} ALL DEPENDS ${printed})
  install(FILES ${printed} DESTINATION ${destination})
endfunction()

set_target_properties(actionnet_reference PROPERTIES EXPORT_NAME reference)
set_target_properties(actionnet_files PROPERTIES EXPORT_NAME files EXCLUDE_FROM_ALL OFF)
actionnet_install_part(reference actionnet_reference actionnet_files)
install(DIRECTORY reference/include/ TYPE INCLUDE PATTERN internal EXCLUDE)
actionnet_install_pkg_config(actionnet "Deterministic 2D physics, rollback and netcode" ""
  "-lactionnet_files -lactionnet_reference")

if(TARGET actionnet_sealing AND NOT ACTIONNET_SODIUM_SOURCE)
  set_target_properties(actionnet_sealing PROPERTIES EXPORT_NAME sealing)
  set_target_properties(actionnet_keys PROPERTIES EXPORT_NAME keys EXCLUDE_FROM_ALL OFF)
  actionnet_install_part(sealing actionnet_sealing actionnet_keys)
  actionnet_install_pkg_config(actionnet-sealing "ActionNet's encryption and key files"
    "actionnet libsodium" "-lactionnet_keys -lactionnet_sealing")
endif()

if(TARGET actionnet_enet AND NOT ACTIONNET_SODIUM_SOURCE)
  set_target_properties(actionnet_enet PROPERTIES EXPORT_NAME enet)
  actionnet_install_part(enet actionnet_enet)
  actionnet_install_pkg_config(actionnet-enet "ActionNet's UDP transport"
    "actionnet-sealing libenet" -lactionnet_enet)
endif()

if(TARGET actionnet-adapter)
  actionnet_install_part(adapter actionnet_adapter actionnet_public_adapter)
  install(TARGETS actionnet-adapter)
  install(DIRECTORY conformance/include/ TYPE INCLUDE)
endif()

if(TARGET actionnet)
  actionnet_install_part(command actionnet_kit actionnet_sealing_layer actionnet_public_command)
  install(TARGETS actionnet)
  # In the layout of the checkout, so that the pages' links hold.
  install(FILES README.md DESTINATION ${data_dir})
  install(DIRECTORY docs vectors DESTINATION ${data_dir})
  install(DIRECTORY conformance/spec DESTINATION ${data_dir}/conformance)
  install(DIRECTORY conformance/ports DESTINATION ${data_dir}/conformance USE_SOURCE_PERMISSIONS
    REGEX "/(node_modules|dist|__pycache__)$" EXCLUDE
    REGEX "/starter/(csharp/(bin|obj)|rust/(target|Cargo\\.lock))$" EXCLUDE)
  if(NOT CMAKE_CROSSCOMPILING)
    actionnet_install_printed(actionnet.1 ${CMAKE_INSTALL_MANDIR}/man1 manual)
    actionnet_install_printed(actionnet share/bash-completion/completions completion bash)
    actionnet_install_printed(_actionnet share/zsh/vendor-completions completion zsh)
    actionnet_install_printed(actionnet.fish share/fish/vendor_completions.d completion fish)
  endif()
endif()

configure_package_config_file(ci/packaging/actionnet-config.cmake.in actionnet-config.cmake
  INSTALL_DESTINATION ${package_dir} PATH_VARS data_dir NO_CHECK_REQUIRED_COMPONENTS_MACRO)
# A program that was written against one release works with every later one.
write_basic_package_version_file(actionnet-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/actionnet-config.cmake
  ${PROJECT_BINARY_DIR}/actionnet-config-version.cmake DESTINATION ${package_dir})

if(PROJECT_IS_TOP_LEVEL)
  include(ci/packaging/cpack.cmake)
endif()
