dependencies {
    implementation(project(":price"))
}
